title:
  en: How good is the estimate?
  ko: 추정값은 얼마나 믿을 만한가
lesson:
  en: |
    **Invariance.** Renaming the parameter does not change which distribution fits best. So the
    estimate of $g(\theta)$ is $g(\hat{\theta})$, with nothing more to maximise.

    **Bias.** An estimator is unbiased if it averages to the truth over repeated samples. Maximum
    likelihood does not promise that, though in regular models the bias fades as the sample grows.

    **Precision.** A sharply curved log-likelihood pins the parameter down; a flat one does not.
    The expected curvature is the **Fisher information**, and it adds up over independent
    observations.

    $$I(\theta) = -E\left[\frac{d^2 \ell}{d\theta^2}\right], \quad \mathrm{SE} \approx \frac{1}{\sqrt{I(\hat{\theta})}}$$

    In a large sample, the estimate lies within about two standard errors of the truth 95 times in
    100. This needs a smooth peak inside the range, and a support that does not depend on the
    parameter.
  ko: |
    **불변성.** 모수를 다르게 표현해도 가장 잘 맞는 분포는 달라지지 않습니다. 그래서 $g(\theta)$의
    추정값은 다시 최대화할 필요 없이 $g(\hat{\theta})$입니다.

    **편향.** 표본을 되풀이해 뽑을 때 추정량의 평균이 참값과 같으면 비편향 추정량이라고 합니다.
    최대가능도는 이를 보장하지 않지만, 정칙 모형에서는 표본이 커질수록 편향이 사라집니다.

    **정밀도.** 로그가능도가 뾰족하면 모수가 좁게 정해지고, 완만하면 그렇지 않습니다. 휜 정도의
    기댓값을 **피셔 정보**라고 하며, 독립인 관측값의 정보는 더해집니다.

    $$I(\theta) = -E\left[\frac{d^2 \ell}{d\theta^2}\right], \quad \mathrm{SE} \approx \frac{1}{\sqrt{I(\hat{\theta})}}$$

    표본이 크면 100번 중 95번쯤은 추정값이 참값에서 표준오차의 약 두 배 안에 들어옵니다. 단,
    봉우리가 범위 안쪽에 매끄럽게 있어야 하고 지지집합이 모수에 따라 달라지지 않아야 합니다.
order:
  - betting-odds
  - quiet-night
  - variance-runs-low
  - never-too-high
  - information-adds
  - exit-poll
  - plan-a-survey
  - half-life
