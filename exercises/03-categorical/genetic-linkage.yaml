title:
  en: Two roots, one estimate
  ko: 근은 둘, 추정값은 하나
topics: [categorical, score]
prompt:
  en: >-
    In a classic breeding experiment, 197 animals fall into four classes, whose probabilities
    depend on how tightly two genes are linked. The score equation is a quadratic.
  ko: >-
    고전적인 교배 실험에서 동물 197마리가 네 부류로 나뉘었습니다. 각 부류의 확률은 두 유전자가
    연관된 정도에 따라 정해집니다. 스코어 방정식은 이차방정식이 됩니다.
model:
  probabilities: [1/2 + t/4, (1 - t)/4, (1 - t)/4, t/4]
  parameters: [0 <= t <= 1]
counts: {1: 125, 2: 18, 3: 20, 4: 34}
parts:
  - ask: score
  - ask: mle
