title:
  en: A quadratic form as a trace
  ko: 이차형식을 대각합으로
topics: [matrices]
prompt:
  en: >-
    A machined part is off target by $d = (1, 2)^\top$, and the precision matrix of the process is
    $$\Lambda = \begin{pmatrix} 3 & -1 \\ -1 & 2 \end{pmatrix}$$
  ko: >-
    가공한 부품이 목표에서 $d = (1, 2)^\top$만큼 벗어났고, 공정의 정밀도 행렬은 다음과 같습니다.
    $$\Lambda = \begin{pmatrix} 3 & -1 \\ -1 & 2 \end{pmatrix}$$
parts:
  - ask: value
    id: outer
    prompt:
      en: Find $d d^\top$.
      ko: $d d^\top$를 구하세요.
    answer: [[1, 2], [2, 4]]
    hints:
      - en: A column times a row is a matrix of all the products.
        ko: 열벡터에 행벡터를 곱하면 모든 곱을 담은 행렬이 됩니다.
  - ask: value
    id: trace
    prompt:
      en: Find $\operatorname{tr}(\Lambda d d^\top)$, and check it against $d^\top \Lambda d$.
      ko: $\operatorname{tr}(\Lambda d d^\top)$를 구하고 $d^\top \Lambda d$와 비교해 보세요.
    answer: 7
    mistakes:
      - answer: 11
        reason: diagonal-only
        feedback:
          en: 'Multiply the matrices first: the entries off the diagonal contribute too.'
          ko: 먼저 행렬을 곱하세요. 대각선 밖의 원소도 기여합니다.
    hints:
      - en: The trace is the sum of the diagonal of the product.
        ko: 대각합은 곱한 행렬의 대각 원소를 더한 값입니다.
