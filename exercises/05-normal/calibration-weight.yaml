title:
  en: When the mean is known
  ko: 평균을 알고 있을 때
topics: [normal]
prompt:
  en: >-
    A certified 100 gram weight is put on a cheap but unbiased scale several times, to measure the
    scale's noise.
  ko: 값싸지만 편향은 없는 저울의 잡음을 알아보려고 100그램짜리 표준 분동을 여러 번 쟀습니다.
model: normal
known: {mu: 100}
draw: {n: 4..6, sigma2: 4..9, decimals: 0}
