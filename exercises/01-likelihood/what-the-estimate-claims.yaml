title:
  en: What the estimate claims
  ko: 추정값이 말하는 것
topics: [likelihood]
prompt:
  en: >-
    From 50 sampled batteries, an engineer finds that the maximum likelihood estimate of the
    failure probability is 0.06.
  ko: 한 기술자가 배터리 50개를 뽑아 불량 확률의 최대가능도 추정값 0.06을 얻었습니다.
parts:
  - ask: choice
    id: claim
    prompt:
      en: Which statement does that justify?
      ko: 이로부터 말할 수 있는 것은 무엇인가요?
    options:
      - text:
          en: 0.06 is the most probable value of the parameter.
          ko: 모수가 0.06일 확률이 다른 어느 값일 확률보다 높다.
        reason:
          en: A probability for the parameter needs a prior distribution, and none was used.
          ko: 모수의 확률을 말하려면 사전분포가 필요한데, 여기서는 쓰지 않았습니다.
      - text:
          en: Another 50 batteries would also give 0.06.
          ko: 다른 50개를 뽑아도 0.06이 나온다.
        reason:
          en: The estimate is computed from the sample, and changes with it.
          ko: 추정값은 표본으로 계산하므로 표본이 바뀌면 달라집니다.
      - text:
          en: The true value is 0.06.
          ko: 참값은 0.06이다.
        reason:
          en: Values such as 0.04 and 0.09 explain the sample nearly as well.
          ko: 0.04나 0.09 같은 값도 이 표본을 거의 비슷하게 잘 설명합니다.
      - text:
          en: No other value makes this sample more probable.
          ko: 이 표본이 나올 확률은 0.06일 때 가장 크다.
        correct: true
        reason:
          en: The probability is that of the data, compared across parameter values.
          ko: 확률은 데이터의 확률이고, 그것을 모수의 값마다 비교한 것입니다.
    hints:
      - en: In $p(x \mid \theta)$, what is it the probability of?
        ko: $p(x \mid \theta)$는 무엇의 확률인가요?
