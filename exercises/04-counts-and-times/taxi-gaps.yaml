title:
  en: A rate is not a mean
  ko: 발생률과 평균
topics: [exponential, invariance]
prompt:
  en: You time the gaps, in minutes, between taxis that pass your window.
  ko: 창밖으로 택시가 지나가는 간격을 분 단위로 쟀습니다.
model: exponential
draw: {n: 4..7, lambda: 0.15..0.4}
parts:
  - ask: mle
    prompt:
      en: Estimate the rate $\lambda$, in taxis per minute.
      ko: 발생률 $\lambda$(분당 택시 수)를 추정하세요.
  - ask: mle
    id: gap
    of: 1/lambda
    prompt:
      en: Estimate the mean gap $1/\lambda$, in minutes.
      ko: 평균 간격 $1/\lambda$(분)를 추정하세요.
