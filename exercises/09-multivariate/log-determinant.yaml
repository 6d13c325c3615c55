title:
  en: Differentiating a log-determinant
  ko: 로그 행렬식의 미분
topics: [matrices]
prompt:
  en: >-
    Check the identity behind the covariance estimate on a small matrix. All four entries are
    free, and $|A|$ is the determinant. $$A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$$
  ko: >-
    공분산 추정에 쓰이는 공식을 작은 행렬로 확인해 봅시다. 네 원소는 서로 따로 움직이고, $|A|$는
    행렬식입니다. $$A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$$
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
      - answer: -b/(a d - b c)
        reason: not-transposed
        feedback:
          en: That is the derivative with respect to $c$. What multiplies $b$ in the determinant?
          ko: $c$로 편미분한 결과입니다. 행렬식에서 $b$에 곱해진 것은 무엇인가요?
    hints:
      - en: The determinant is $ad - bc$.
        ko: 행렬식은 $ad - bc$입니다.
  - ask: value
    id: gradient
    prompt:
      en: >-
        At $a = 2$, $b = 1$, $c = 2$, $d = 3$, give all four derivatives as a matrix, each in its
        own entry's place.
      ko: $a = 2$, $b = 1$, $c = 2$, $d = 3$일 때 네 편미분을 각 원소의 자리에 놓은 행렬을 쓰세요.
    answer: [[3/4, -1/2], [-1/4, 1/2]]
    mistakes:
      - answer: [[3, -2], [-1, 2]]
        reason: no-division
        feedback:
          en: The logarithm puts the determinant in the denominator.
          ko: 로그 때문에 행렬식이 분모에 옵니다.
      - answer: [[3/4, -1/4], [-1/2, 1/2]]
        reason: not-transposed
        feedback:
          en: That is the inverse itself. Check the entry for $b$ against your formula.
          ko: 역행렬 자체를 답했습니다. $b$ 자리의 값을 앞에서 구한 식과 비교해 보세요.
    hints:
      - en: Compare your last answer with the entries of the inverse matrix.
        ko: 앞의 답을 역행렬의 원소와 비교해 보세요.
    explanation:
      en: It is the transpose of the inverse.
      ko: 역행렬의 전치입니다.
