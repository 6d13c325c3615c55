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

    In **logistic regression** the response is 1 with probability $p$, and it is the log-odds that
    is linear:

    $$\log \frac{p}{1 - p} = \beta_0 + \beta_1 x$$

    The negative log-likelihood is the cross-entropy loss of machine learning. It seldom has a
    closed-form minimum, but it is convex, so a search such as Newton's method has no false
    minimum to fall into.

    In this chapter each row of data gives the inputs and then the response, and $\beta$ starts
    with the intercept.
  ko: |
    회귀분석에서는 관측값마다 모수가 독립변수(입력)에 따라 달라집니다.

    **선형 회귀**에서 종속변수는 평균이 $\beta_0 + \beta_1 x$인 정규분포를 따릅니다. 계수는
    잔차제곱합을 통해서만 로그가능도에 들어가므로, 최소제곱법이 곧 최대가능도 추정입니다. 1로 채운
    열 뒤에 독립변수의 열을 붙인 행렬을 $X$라 하면, 스코어 방정식은 정규방정식이 됩니다.

    $$X^\top X \beta = X^\top y$$

    **로지스틱 회귀**에서 종속변수는 확률 $p$로 1이 되고, 로그 오즈가 독립변수의 일차식입니다.

    $$\log \frac{p}{1 - p} = \beta_0 + \beta_1 x$$

    음의 로그가능도가 바로 머신러닝의 교차 엔트로피 손실입니다. 최소점이 닫힌 꼴인 경우는
    드물지만, 아래로 볼록하므로 뉴턴 방법 같은 탐색이 엉뚱한 극소점에 빠질 걱정은 없습니다.

    이 단원에서 데이터의 각 행은 독립변수, 종속변수 순서이고, $\beta$는 절편부터 씁니다.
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
