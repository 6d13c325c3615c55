title:
  en: Mean and variance from three points
  ko: 세 점으로 구하는 평균과 분산
topics: [normal, score]
prompt:
  en: >-
    A ferry arrived 1, 0 and −3 minutes late on three crossings. Neither its mean delay nor the
    variance is known.
  ko: >-
    여객선이 세 번의 운항에서 각각 1분, 0분, −3분 늦게 도착했습니다. 지연 시간의 평균과 분산을 둘
    다 모릅니다.
model: normal
data: [1, 0, -3]
