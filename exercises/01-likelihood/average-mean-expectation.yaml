title:
  en: Average, mean and expectation
  ko: 표본평균과 기댓값
topics: [moments]
prompt:
  en: >-
    A scratch card pays 0, 1 or 10 coins with probabilities 0.7, 0.2 and 0.1. You buy five cards
    and win 0, 0, 1, 0 and 1.
  ko: >-
    즉석 복권은 확률 0.7, 0.2, 0.1로 각각 0, 1, 10코인을 줍니다. 다섯 장을 샀더니 0, 0, 1, 0,
    1코인이 나왔습니다.
parts:
  - ask: value
    id: average
    prompt:
      en: What is the average of your winnings?
      ko: 받은 당첨금의 평균은 얼마인가요?
    answer: 2/5
    hints:
      - en: An average needs only the data.
        ko: 표본평균은 데이터만으로 구합니다.
  - ask: value
    id: expectation
    prompt:
      en: What is the expectation of one card's prize?
      ko: 복권 한 장의 당첨금 기댓값은 얼마인가요?
    answer: 6/5
    mistakes:
      - answer: 11/3
        reason: unweighted
        feedback:
          en: The three prizes are not equally likely.
          ko: 세 가지 당첨금의 확률은 서로 다릅니다.
    hints:
      - en: Weight each prize by its probability.
        ko: 각 당첨금에 그 확률을 곱해 더하세요.
  - ask: choice
    id: words
    prompt:
      en: Which is true?
      ko: 옳은 것은 무엇인가요?
    options:
      - text:
          en: More cards may change the average, but not the expectation.
          ko: 더 사면 표본평균은 바뀔 수 있지만 기댓값은 그대로이다.
        correct: true
        reason:
          en: An average belongs to a sample, and an expectation to the distribution.
          ko: 표본평균은 표본으로 계산하는 값이고, 기댓값은 분포가 정하는 값입니다.
      - text:
          en: Only a normal distribution has a mean.
          ko: 평균은 정규분포에만 있다.
        reason:
          en: The mean of a distribution is its expectation, whatever its shape.
          ko: 분포의 평균은 곧 기댓값이고, 분포의 모양과는 상관없습니다.
      - text:
          en: The two numbers differ, so the stated probabilities must be wrong.
          ko: 두 값이 다르므로 주어진 확률이 틀린 것이 분명하다.
        reason:
          en: Five cards are few. Averages scatter around the expectation.
          ko: 다섯 장은 적은 수입니다. 표본평균은 기댓값 주위에 흩어집니다.
