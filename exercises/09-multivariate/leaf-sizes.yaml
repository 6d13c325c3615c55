title:
  en: Mean vector and covariance matrix
  ko: 기댓값 벡터와 공분산 행렬
topics: [multivariate-normal, matrices]
prompt:
  en: A botanist measures the length and the width of a few leaves, in centimetres.
  ko: 식물학자가 잎 몇 장의 길이와 너비(cm)를 쟀습니다.
model: multivariate-normal
draw: {n: 4..5, mu: [17..20, 8..9], Sigma: [[6, 3], [3, 3]], decimals: 0}
