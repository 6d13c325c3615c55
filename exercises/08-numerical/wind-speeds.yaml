title:
  en: The statistic that is left
  ko: 남는 통계량
topics: [score]
prompt:
  en: >-
    Engineers model wind speed, in metres a second, with the Rayleigh density. Notice that the
    average speed plays no part in the estimate.
  ko: >-
    풍속(m/s)은 흔히 레일리 밀도로 나타냅니다. 평균 풍속은 추정에 쓰이지 않는다는 점을
    눈여겨보세요.
model:
  density: 2x/theta * exp(-x^2/theta)
  support: x > 0
  parameters: [theta > 0]
data: [3, 5, 2, 7, 4]
parts:
  - ask: work
    points: 3
