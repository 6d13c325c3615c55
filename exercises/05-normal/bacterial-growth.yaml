title:
  en: Normal after a logarithm
  ko: 로그를 취하면 정규분포
topics: [lognormal]
prompt:
  en: >-
    Four bacterial cultures grew by the factors below. Growth multiplies, so it is the logarithm
    of the factor that is normal.
  ko: >-
    세균 배양액 네 개가 아래의 배수만큼 늘었습니다. 증식은 곱으로 쌓이므로 배수의 로그가
    정규분포를 따릅니다.
model: lognormal
data: [2, 4, 8, 64]
