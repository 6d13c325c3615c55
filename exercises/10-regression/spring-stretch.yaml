title:
  en: A line and its noise
  ko: 직선과 잡음
topics: [regression, normal]
prompt:
  en: Each row is a load hung on a spring, and the length of the spring under it.
  ko: 각 행은 용수철에 매단 추의 무게와 그때 용수철의 길이입니다.
model: linear-regression
data: [[0, 5], [1, 8], [2, 8], [3, 12], [4, 12]]
