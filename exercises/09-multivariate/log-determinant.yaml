title:
  en: Differentiating a log-determinant
  ko: 로그 행렬식의 미분
topics: [matrices]
prompt:
  en: >-
    Check the identity behind the covariance estimate on two sensors, with all four entries
    treated as free: $$A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$$
  ko: >-
    공분산 추정에 쓰이는 공식을 센서가 둘인 경우로 확인해 봅시다. 네 원소는 모두 따로 움직인다고
    봅니다. $$A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$$
parts:
  - ask: formula
    id: entry
    prompt:
      en: Differentiate $\log |A|$ with respect to $b$.
      ko: $\log |A|$를 $b$로 편미분하세요.
    answer: -c/(a d - b c)
    variables: [a > 1, -1 < b < 1, -1 < c < 1, d > 1]
    mistakes:
      - answer: -c
        reason: no-logarithm
        feedback:
          en: That differentiates the determinant, without its logarithm.
          ko: 로그 없이 행렬식만 미분했습니다.
    hints:
      - en: The determinant is $ad - bc$.
        ko: 행렬식은 $ad - bc$입니다.
  - ask: value
    id: gradient
    prompt:
      en: Give the matrix of all four derivatives at $a = 2$, $b = c = 1$, $d = 3$.
      ko: $a = 2$, $b = c = 1$, $d = 3$일 때 네 편미분을 행렬로 쓰세요.
    answer: [[3/5, -1/5], [-1/5, 2/5]]
    mistakes:
      - answer: [[3, -1], [-1, 2]]
        reason: no-division
        feedback:
          en: The logarithm puts the determinant in the denominator.
          ko: 로그 때문에 행렬식이 분모에 옵니다.
    hints:
      - en: Compare your last answer with the entries of the inverse matrix.
        ko: 앞의 답을 역행렬의 원소와 비교해 보세요.
    explanation:
      en: It is the transpose of the inverse.
      ko: 역행렬의 전치입니다.
