title:
  en: Several categories
  ko: 여러 범주
lesson:
  en: |
    A **categorical** distribution has $K$ possible outcomes, and a probability $\mu_k$ for each.
    Write an observation as a **one-hot** vector, with a 1 in its category's place and 0
    elsewhere. Adding those vectors gives the counts $N_k$, and

    $$\ell(\mu) = \sum_{k=1}^{K} N_k \log \mu_k$$

    Left alone, every $\mu_k$ would grow without end. They must add up to 1, and a **Lagrange
    multiplier** $\lambda$ builds that in:

    $$J = \ell(\mu) + \lambda \left(1 - \sum_{k=1}^{K} \mu_k\right)$$

    Set each partial derivative to 0, then use the constraint to find $\lambda$.

    Often a theory ties all the probabilities to one parameter. Then they already add up to 1, no
    multiplier is needed, and the estimate need not be a plain share of the sample.
  ko: |
    **카테고리분포**는 가능한 결과가 $K$가지이고 결과마다 확률 $\mu_k$가 있습니다. 관측값을 해당
    범주의 자리만 1이고 나머지는 0인 **원핫** 벡터로 쓰고 모두 더하면 범주별 도수 $N_k$가 됩니다.

    $$\ell(\mu) = \sum_{k=1}^{K} N_k \log \mu_k$$

    그대로 두면 모든 $\mu_k$가 한없이 커지려고 합니다. 합이 1이어야 한다는 제한조건은 **라그랑주
    승수** $\lambda$로 반영합니다.

    $$J = \ell(\mu) + \lambda \left(1 - \sum_{k=1}^{K} \mu_k\right)$$

    편미분을 모두 0으로 놓은 다음, 제한조건으로 $\lambda$를 구합니다.

    이론에 따라 모든 확률이 모수 하나로 정해지는 경우도 많습니다. 이때는 합이 저절로 1이므로
    승수가 필요 없고, 추정값도 단순한 표본 비율이 아닐 수 있습니다.
order:
  - one-hot-weather
  - 9.2.2
  - lagrange-multiplier
  - unseen-category
  - equal-sides
  - hardy-weinberg
  - genetic-linkage
