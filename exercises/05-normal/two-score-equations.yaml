title:
  en: Two score equations
  ko: 두 개의 스코어 방정식
topics: [normal, score]
prompt:
  en: >-
    A baker weighs a few rolls, and records how many grams each is over its nominal weight
    (negative if under).
  ko: 제빵사가 빵 몇 개의 무게를 재어 기준보다 몇 그램 무거운지 기록했습니다(가벼우면 음수).
model: normal
draw: {n: 4..5, mu: 1..5, sigma2: 4..9, decimals: 0}
parts:
  - ask: log-likelihood
  - ask: score
    id: score-mu
    of: mu
  - ask: score
    id: score-sigma2
    of: sigma2
  - ask: mle
