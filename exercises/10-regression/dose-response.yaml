title:
  en: Logistic regression by iteration
  ko: 반복으로 푸는 로지스틱 회귀
topics: [regression, optimisation]
prompt:
  en: Each row is a dose of weedkiller, centred on the usual one, and 1 if the weed died.
  ko: 각 행은 표준량을 0으로 놓은 제초제의 양과 잡초가 죽었는지 여부(죽었으면 1)입니다.
model: logistic-regression
data: [[-2, 0], [-1, 0], [-1, 1], [1, 0], [1, 1], [2, 1]]
parts:
  - ask: score
    id: gradient
    at: {beta: [0, 0]}
  - ask: mle
    id: slope
    of: beta1
    prompt:
      en: By symmetry the intercept is 0. Find $\beta_1$ with Newton's method or a computer.
      ko: 대칭이므로 절편은 0입니다. 뉴턴 방법이나 컴퓨터로 $\beta_1$을 구하세요.
    decimals: 2
