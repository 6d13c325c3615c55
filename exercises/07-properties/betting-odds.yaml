title:
  en: From a probability to the odds
  ko: 확률에서 오즈로
topics: [invariance, bernoulli]
prompt:
  en: >-
    A bookmaker has a horse's record, with 1 for a win, and wants the odds in favour of a win as
    well as its probability.
  ko: 어느 경주마의 전적이 있습니다(우승은 1). 우승 확률과 함께 우승의 오즈도 알고 싶습니다.
model: bernoulli
draw: {n: 9..14, mu: 0.25..0.45}
parts:
  - ask: mle
  - ask: mle
    id: odds
    of: mu/(1 - mu)
