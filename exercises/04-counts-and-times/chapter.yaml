title:
  en: Counts and waiting times
  ko: 횟수와 대기 시간
lesson:
  en: |
    When events come independently at a steady rate $\lambda$, the number in one unit of time is
    **Poisson**, and the wait for the next one is **exponential**.

    $$P(x \mid \lambda) = \frac{\lambda^x e^{-\lambda}}{x!}, \quad p(t \mid \lambda) = \lambda e^{-\lambda t}$$

    Both give a log-likelihood of one shape, apart from a constant:

    $$\ell(\lambda) = (\text{events}) \log \lambda - \lambda \cdot (\text{time observed})$$

    Keep the rate, in events per unit of time, apart from the mean wait, in time per event.

    A likelihood must describe what was really observed. If a study ends while a unit is still
    working, its time is **censored**: it contributes the probability of lasting that long,
    $e^{-\lambda t}$, in place of a density. If some values could never be recorded, the
    probabilities of the rest must be scaled up so that they add up to 1.
  ko: |
    사건이 일정한 발생률 $\lambda$로 서로 독립적으로 일어나면, 단위 시간 동안의 사건 수는
    **포아송분포**를, 다음 사건까지의 대기 시간은 **지수분포**를 따릅니다.

    $$P(x \mid \lambda) = \frac{\lambda^x e^{-\lambda}}{x!}, \quad p(t \mid \lambda) = \lambda e^{-\lambda t}$$

    상수를 빼면 두 로그가능도는 모양이 같습니다.

    $$\ell(\lambda) = (\text{사건 수}) \log \lambda - \lambda \cdot (\text{관측 시간})$$

    발생률(단위 시간당 사건 수)과 평균 대기 시간(사건당 시간)을 혼동하지 마세요.

    가능도는 실제로 관측한 것을 그대로 나타내야 합니다. 연구가 끝날 때까지 고장 나지 않은 제품의
    시간은 **중도절단**되었다고 하며, 밀도 대신 그때까지 버틸 확률 $e^{-\lambda t}$를 곱합니다.
    어떤 값이 아예 기록될 수 없다면 나머지 값들의 확률을 합이 1이 되도록 키워야 합니다.
order:
  - help-desk
  - horse-kicks
  - unequal-exposure
  - taxi-gaps
  - pumps-still-running
  - only-survival-known
  - missing-zeros
