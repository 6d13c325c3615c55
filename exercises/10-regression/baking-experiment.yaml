title:
  en: A design that untangles itself
  ko: 저절로 풀리는 실험 설계
topics: [regression, matrices]
prompt:
  en: >-
    A baker tries low (−1) and high (1) settings of heat and of time, and scores each loaf. See
    what this design does to $X^\top X$.
  ko: >-
    제빵사가 온도와 시간을 낮게(−1), 높게(1) 바꿔 가며 빵의 점수를 매겼습니다. 이 설계에서
    $X^\top X$가 어떻게 되는지 보세요.
model: linear-regression
data: [[-1, -1, 3], [1, -1, 8], [-1, 1, 5], [1, 1, 12]]
parts:
  - ask: mle
    of: beta
    harmless: [mean-for-intercept, sign-lost]
    explanation:
      en: The columns are orthogonal, so each coefficient has an equation to itself.
      ko: 열들이 서로 직교하므로 계수마다 방정식이 따로 풀립니다.
