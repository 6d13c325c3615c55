title:
  en: New densities, and no formula
  ko: 낯선 밀도와 수치 최적화
lesson:
  en: |
    The recipe does not care whether a distribution has a name. Given any density, take
    logarithms, add over the data, and see which summary of the data remains.

    Sometimes the score equation cannot be solved by algebra. Then we climb. **Gradient ascent**
    steps in the direction of the slope, by an amount that a learning rate $\eta$ sets. **Newton's
    method** lets the curvature choose the step, and near the top it roughly doubles the number of
    accurate digits each time.

    $$\theta_{\text{new}} = \theta + \eta \, \ell'(\theta), \quad \theta_{\text{new}} = \theta - \frac{\ell'(\theta)}{\ell''(\theta)}$$

    Both see only the ground underfoot. If the log-likelihood is concave, a peak is the highest
    one. If not, there may be several, and their heights must be compared.

    Once you have solved an exercise, open its explorer and watch gradient ascent reach your
    answer.
  ko: |
    풀이 순서는 분포에 이름이 있든 없든 같습니다. 어떤 밀도든 로그를 취해 데이터에 대해 더하고,
    데이터의 어떤 요약값이 남는지 보면 됩니다.

    스코어 방정식이 대수적으로 풀리지 않을 때도 있습니다. 그럴 때는 한 걸음씩 올라가며 찾습니다.
    **경사 상승법**은 기울기 방향으로 학습률 $\eta$에 비례해 움직입니다. **뉴턴 방법**은 휜 정도로
    보폭을 정하며, 꼭대기 근처에서는 한 걸음마다 맞는 자릿수가 약 두 배로 늘어납니다.

    $$\theta_{\text{new}} = \theta + \eta \, \ell'(\theta), \quad \theta_{\text{new}} = \theta - \frac{\ell'(\theta)}{\ell''(\theta)}$$

    두 방법 모두 발밑만 봅니다. 로그가능도가 위로 볼록하면 찾은 봉우리가 곧 가장 높은
    봉우리입니다. 그렇지 않으면 봉우리가 여러 개일 수 있으므로 높이를 비교해야 합니다.

    문제를 푼 뒤에는 탐색기를 열어 경사 상승법도 같은 답에 도달하는 모습을 확인해 보세요.
order:
  - reservoir-level
  - wind-speeds
  - three-stage-repair
  - climb-by-hand
  - step-too-long
  - newton-step
  - storm-rainfall
  - lighthouse
