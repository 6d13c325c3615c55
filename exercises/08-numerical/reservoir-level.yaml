title:
  en: A density with no name
  ko: 이름 없는 밀도
topics: [score, log-likelihood]
prompt:
  en: >-
    At the end of three summers, a reservoir was a half, a quarter and an eighth full. A
    hydrologist proposes this density for the fraction that is full.
  ko: >-
    세 해의 여름이 끝날 때 저수지의 저수율은 각각 1/2, 1/4, 1/8이었습니다. 수문학자가 저수율의
    밀도로 다음 식을 제안했습니다.
model:
  density: theta * x^(theta - 1)
  support: 0 < x < 1
  parameters: [theta > 0]
data: [1/2, 1/4, 1/8]
parts:
  - ask: log-likelihood
  - ask: mle
