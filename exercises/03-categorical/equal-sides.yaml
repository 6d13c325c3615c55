title:
  en: Two categories forced to be equal
  ko: 같아야 하는 두 범주
topics: [categorical, score]
prompt:
  en: >-
    A thick token lands on one face (1), on the other face (2), or on its edge (3). By symmetry,
    the faces share one probability $p$.
  ko: >-
    두꺼운 토큰을 던지면 한쪽 면(1), 다른 쪽 면(2)이 나오거나 옆으로 섭니다(3). 대칭이므로 두 면의
    확률은 똑같이 $p$입니다.
model:
  probabilities: [p, p, 1 - 2p]
  parameters: [0 <= p <= 1/2]
draw: {n: 12..20, p: 0.3..0.42}
parts:
  - ask: log-likelihood
  - ask: mle
    explanation:
      en: Categories that share a parameter pool their counts.
      ko: 모수를 공유하는 범주는 도수를 합쳐서 씁니다.
