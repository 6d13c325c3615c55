title:
  en: Tidying a quadratic form
  ko: 이차형식 정리하기
topics: [matrices, multivariate-normal]
prompt:
  en: >-
    A draft on colour calibration simplifies the quadratic term $Q$ of the log-likelihood. Write
    $d_i = x_i - \mu$.
  ko: >-
    색 보정에 관한 초고에서 로그가능도의 이차항 $Q$를 정리한 부분입니다. $d_i = x_i - \mu$로 씁니다.
parts:
  - ask: wrong-line
    lines:
      - $Q = \sum_i d_i^\top \Sigma^{-1} d_i$
      - $Q = \Sigma^{-1} \sum_i d_i^\top d_i$
      - $Q = \Sigma^{-1} \sum_i \|d_i\|^2$
      - $\ell = C - \frac{1}{2} \Sigma^{-1} \sum_i \|d_i\|^2$
    wrong: 2
    reason:
      en: >-
        The matrix stands between two vectors and cannot be pulled out: the left side is a number
        and the right a matrix. Only inside a trace may the factors be rotated.
      ko: >-
        두 벡터 사이에 있는 행렬은 밖으로 꺼낼 수 없습니다. 좌변은 스칼라인데 우변은 행렬이
        됩니다. 곱의 순서는 대각합 안에서만 돌릴 수 있습니다.
    hints:
      - en: Is each right side a number, a vector or a matrix?
        ko: 각 줄의 우변은 스칼라, 벡터, 행렬 중 무엇인가요?
