title:
  en: From a probability to the odds
  ko: 확률에서 오즈로
topics: [invariance, bernoulli]
prompt:
  en: >-
    A bookmaker has a horse's record, with 1 for a win, and quotes odds rather than probabilities.
  ko: 어느 경주마의 전적이 있습니다(우승은 1). 경마에서는 확률 대신 오즈를 씁니다.
model: bernoulli
draw: {n: 9..14, mu: 0.25..0.45}
parts:
  - ask: mle
  - ask: mle
    id: odds
    of: mu/(1 - mu)
