title:
  en: The multivariate normal
  ko: 다변수정규분포
lesson:
  en: |
    When each observation is a vector, the mean $\mu$ is a vector and the covariance $\Sigma$ a
    matrix. The algebra is easiest in the **precision matrix** $\Lambda = \Sigma^{-1}$:

    $$\ell = C + \frac{N}{2} \log |\Lambda| - \frac{1}{2} \sum_{i=1}^{N} (x_i - \mu)^\top \Lambda (x_i - \mu)$$

    A quadratic form is a number, so it equals its own trace, and a trace can be rotated. That
    gathers all the data into the **scatter matrix** $S = \sum_i (x_i - \mu)(x_i - \mu)^\top$, and
    the sum becomes $\operatorname{tr}(\Lambda S)$. Two identities then do the calculus:

    $$\frac{\partial}{\partial A} \operatorname{tr}(AB) = B^\top, \quad \frac{\partial}{\partial A} \log |A| = (A^{-1})^\top$$

    The result mirrors the case of one variable, and needs no numerical search. The estimate of
    $\Sigma$ exists only if the data spreads in every direction, which with the mean unknown takes
    more observations than dimensions.
  ko: |
    관측값이 벡터이면 기댓값 $\mu$는 벡터, 공분산 $\Sigma$는 행렬입니다. 계산은 **정밀도 행렬**
    $\Lambda = \Sigma^{-1}$로 하는 것이 가장 쉽습니다.

    $$\ell = C + \frac{N}{2} \log |\Lambda| - \frac{1}{2} \sum_{i=1}^{N} (x_i - \mu)^\top \Lambda (x_i - \mu)$$

    이차형식은 스칼라이므로 자신의 대각합(트레이스)과 같고, 대각합 안에서는 곱의 순서를 돌릴 수
    있습니다. 그러면 데이터가 모두 **산포 행렬** $S = \sum_i (x_i - \mu)(x_i - \mu)^\top$에 모여
    위의 합은 $\operatorname{tr}(\Lambda S)$가 됩니다. 미분에는 두 공식을 씁니다.

    $$\frac{\partial}{\partial A} \operatorname{tr}(AB) = B^\top, \quad \frac{\partial}{\partial A} \log |A| = (A^{-1})^\top$$

    결과는 변수가 하나일 때와 같은 꼴이며 수치 탐색은 필요 없습니다. 다만 데이터가 모든 방향으로
    퍼져 있어야 $\Sigma$의 추정값이 존재하고, 기댓값도 모른다면 이를 위해 관측값이 차원보다 많아야
    합니다.
order:
  - gps-fixes
  - trace-trick
  - log-determinant
  - leaf-sizes
  - archery-spread
  - study-and-sleep
  - two-thermometers
  - matrix-pulled-out
  - gradient-factor
  - closed-form-covariance
