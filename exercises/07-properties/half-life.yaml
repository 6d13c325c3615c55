title:
  en: The error of a derived quantity
  ko: 변환한 값의 오차
topics: [standard-error, invariance, exponential]
prompt:
  en: >-
    A detector times the decay of nine atoms, in seconds. Physicists quote the half-life
    $\log(2)/\lambda$, with its uncertainty.
  ko: >-
    검출기로 원자 아홉 개가 붕괴하기까지의 시간(초)을 쟀습니다. 물리학에서는 반감기
    $\log(2)/\lambda$를 불확실성과 함께 보고합니다.
model: exponential
data: [2, 9, 1, 14, 5, 3, 7, 11, 2]
parts:
  - ask: mle
    id: half-life
    of: log(2)/lambda
  - ask: standard-error
    id: error
    of: log(2)/lambda
    mistakes:
      - answer: 1/18
        reason: untransformed
        feedback:
          en: That is the standard error of $\hat{\lambda}$. Scale it by the slope of the half-life.
          ko: $\hat{\lambda}$의 표준오차입니다. 반감기 식의 기울기 크기를 곱하세요.
