title:
  en: Information adds up
  ko: 정보는 더해진다
topics: [information, poisson]
prompt:
  en: An astronomer counts the photons from a faint star in each of five seconds.
  ko: 천문학자가 희미한 별에서 오는 광자를 1초씩 다섯 번 세었습니다.
model: poisson
data: [3, 6, 4, 2, 6]
parts:
  - ask: information
    id: one
    per_observation: true
  - ask: information
    id: all
    mistakes:
      - answer: 21/lambda^2
        reason: observed-information
        feedback:
          en: >-
            That is this sample's curvature, the observed information. Replace the total by its
            expectation.
          ko: 이 표본에서의 휜 정도, 곧 관측 정보입니다. 합계 자리에 그 기댓값을 넣으세요.
  - ask: standard-error
