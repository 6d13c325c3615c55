title:
  en: Regression is maximum likelihood
  ko: 회귀분석도 최대가능도
lesson:
  en: |
    Regression lets the parameter of each observation depend on its inputs.

    In **linear regression** the response is normal, with mean $\beta_0 + \beta_1 x$. The
    coefficients enter the log-likelihood only through the sum of squared residuals, so least
    squares is maximum likelihood. With the inputs as the rows of $X$, after a column of ones, the
    score equations are the normal equations:

    $$X^\top X \beta = X^\top y$$

    In **logistic regression** the response is Bernoulli, and it is the log-odds that is linear:

    $$\log \frac{\mu}{1 - \mu} = \beta_0 + \beta_1 x$$

    The negative log-likelihood is the cross-entropy loss of machine learning. It seldom has a
    closed-form minimum, but it is convex, so Newton's method finds it when there is one.

    In this chapter each row of data gives the inputs and then the response, and $\beta$ starts
    with the intercept.
  ko: |
    회귀분석에서는 관측값마다 모수가 입력에 따라 달라집니다.

    **선형 회귀**에서 반응 변수는 평균이 $\beta_0 + \beta_1 x$인 정규분포를 따릅니다. 계수는 잔차
    제곱합을 통해서만 로그가능도에 들어가므로, 최소제곱법이 곧 최대가능도 추정입니다. 1로 채운 열
    뒤에 입력을 행으로 쌓은 행렬을 $X$라 하면, 스코어 방정식은 정규방정식이 됩니다.

    $$X^\top X \beta = X^\top y$$

    **로지스틱 회귀**에서 반응 변수는 베르누이분포를 따르고, 로그 오즈가 입력의 일차식입니다.

    $$\log \frac{\mu}{1 - \mu} = \beta_0 + \beta_1 x$$

    음의 로그가능도가 바로 머신러닝의 교차 엔트로피 손실입니다. 최소점이 닫힌 형태인 경우는
    드물지만, 아래로 볼록하므로 최소점이 있으면 뉴턴 방법으로 찾을 수 있습니다.

    이 장에서 데이터의 각 행은 입력 다음에 반응이 오고, $\beta$는 절편부터 씁니다.
order:
  - loss-and-noise
  - spring-stretch
  - taxi-fare
  - baking-experiment
  - pairs-and-shoes
  - cross-entropy
  - reminder-letters
  - dose-response
  - clean-split
