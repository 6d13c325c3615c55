title:
  en: Data on a line
  ko: 한 직선 위의 데이터
topics: [multivariate-normal, existence]
prompt:
  en: >-
    A logger stores each temperature twice, in Celsius and in Fahrenheit. Find the determinant of
    the scatter matrix before you answer.
  ko: >-
    기록 장치가 온도를 섭씨와 화씨로 두 번씩 저장합니다. 답하기 전에 산포 행렬의 행렬식을 구해
    보세요.
model: multivariate-normal
data: [[0, 32], [5, 41], [10, 50], [25, 77]]
parts:
  - ask: mle
    of: Sigma
