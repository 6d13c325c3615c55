title:
  en: Scatter about a known centre
  ko: 중심을 알 때의 공분산
topics: [multivariate-normal]
prompt:
  en: >-
    An archer's sight is true, so her arrows centre on (0, 0). Her coach wants the shape of their
    spread.
  ko: >-
    조준기가 정확해서 화살은 (0, 0)을 중심으로 꽂힙니다. 코치는 화살이 퍼진 모양을 알고 싶습니다.
model: multivariate-normal
known: {mu: [0, 0]}
data: [[2, 1], [-1, 0], [3, 2], [0, -1]]
