title:
  en: Every loss assumes a noise
  ko: 손실마다 가정하는 잡음
topics: [regression, laplace]
prompt:
  en: An estate agent fits a line to price against floor area, and can choose what to minimise.
  ko: 부동산 중개인이 면적과 가격에 직선을 맞춥니다. 무엇을 최소화할지는 고를 수 있습니다.
parts:
  - ask: choice
    id: squares
    prompt:
      en: Least squares is maximum likelihood when the errors are…
      ko: 오차가 어떨 때 최소제곱법이 최대가능도 추정과 같아지나요?
    options:
      - text:
          en: of any kind, if their mean is 0.
          ko: 분포와 상관없이 평균이 0일 때
        reason:
          en: Least squares is then unbiased, but the likelihood depends on the whole density.
          ko: 그때 최소제곱 추정량에 편향은 없지만, 가능도는 밀도 전체에 따라 달라집니다.
      - text:
          en: normal, with a constant variance.
          ko: 분산이 일정한 정규분포일 때
        correct: true
        reason:
          en: The log of a normal density is a constant minus a square.
          ko: 정규 밀도의 로그는 상수에서 제곱을 뺀 꼴입니다.
      - text:
          en: normal, with a variance that grows with the area.
          ko: 면적에 따라 분산이 커지는 정규분포일 때
        reason:
          en: 'Each square would then be divided by its own variance: weighted least squares.'
          ko: 그러면 제곱마다 자신의 분산으로 나누는 가중최소제곱법이 됩니다.
  - ask: choice
    id: absolute
    prompt:
      en: Which errors lead to the least sum of absolute residuals?
      ko: 잔차 절댓값의 합을 최소화하게 되는 오차의 분포는 무엇인가요?
    options:
      - text:
          en: Uniform
          ko: 균등분포
        reason:
          en: With an unknown width, that minimises the largest residual.
          ko: 폭을 모르는 균등분포에서는 가장 큰 잔차를 최소화하게 됩니다.
      - text:
          en: Laplace
          ko: 라플라스분포
        correct: true
        reason:
          en: Its log-density falls with the absolute error, so one mansion drags the line less.
          ko: >-
            로그 밀도가 오차의 절댓값에 따라 줄어들므로, 대저택 한 채가 직선을 덜 끌어당깁니다.
      - text:
          en: Exponential
          ko: 지수분포
        reason:
          en: Those errors are never negative, so the line would pass on or under every point.
          ko: 오차가 음수일 수 없으므로 직선 아래에는 점이 하나도 올 수 없습니다.
