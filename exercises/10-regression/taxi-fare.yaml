title:
  en: Predicting a new point
  ko: 새로운 점 예측하기
topics: [regression, invariance]
prompt:
  en: Each row is the length of a taxi ride, in kilometres, and its fare.
  ko: 각 행은 택시를 탄 거리(km)와 요금(천 원)입니다.
model: linear-regression
data: [[1, 5], [2, 8], [4, 10], [5, 15]]
parts:
  - ask: mle
    id: fare
    of: beta0 + 6 beta1
    prompt:
      en: Estimate the mean fare for 6 kilometres, $\beta_0 + 6\beta_1$.
      ko: 6킬로미터의 평균 요금 $\beta_0 + 6\beta_1$을 추정하세요.
