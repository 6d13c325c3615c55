title:
  en: The chance of a quiet night
  ko: 출동 없는 밤의 확률
topics: [invariance, poisson]
prompt:
  en: >-
    A fire station counts its call-outs on seven nights, and wants the probability of a night with
    none.
  ko: 소방서에서 일주일 동안 밤마다 출동 횟수를 세었습니다. 출동이 없는 밤의 확률을 알고 싶습니다.
model: poisson
data: [2, 0, 1, 3, 1, 0, 2]
parts:
  - ask: mle
    id: quiet
    of: exp(-lambda)
    mistakes:
      - answer: 2/7
        reason: observed-share
        feedback:
          en: >-
            That is the share of quiet nights. The model also learns from how busy the others
            were.
          ko: >-
            조용했던 밤의 비율입니다. 모형은 나머지 밤이 얼마나 바빴는지에서도 정보를 얻습니다.
