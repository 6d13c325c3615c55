title:
  en: No search is needed
  ko: 탐색은 필요 없다
topics: [matrices, score]
prompt:
  en: >-
    A colleague plans gradient descent for the covariance of 50 share prices. With $S$ the scatter
    matrix, the part of the log-likelihood that matters is $$\frac{N}{2} \log |\Lambda| -
    \frac{1}{2} \operatorname{tr}(\Lambda S)$$
  ko: >-
    동료가 50개 종목 주가의 공분산을 경사 하강법으로 구하려고 합니다. 산포 행렬을 $S$라 하면
    로그가능도에서 필요한 부분은 다음과 같습니다. $$\frac{N}{2} \log |\Lambda| - \frac{1}{2}
    \operatorname{tr}(\Lambda S)$$
parts:
  - ask: choice
    id: gradient
    prompt:
      en: What is its derivative with respect to $\Lambda$?
      ko: $\Lambda$로 미분하면 무엇인가요?
    options:
      - text: $(N\Lambda - S)/2$
        reason:
          en: >-
            The derivative of a log-determinant is the inverse, as that of a logarithm is the
            reciprocal.
          ko: 로그의 도함수가 역수이듯 로그 행렬식의 도함수는 역행렬입니다.
      - text: $(N/|\Lambda| - \operatorname{tr} S)/2$
        reason:
          en: That is a number, but a derivative with respect to a matrix is a matrix.
          ko: 이것은 스칼라입니다. 행렬로 미분하면 행렬이 나옵니다.
      - text: $(N\Lambda^{-1} - S)/2$
        correct: true
        reason:
          en: 'It is 0 where $\Sigma = S/N$: a closed form, with nothing to search for.'
          ko: $\Sigma = S/N$에서 0이 됩니다. 닫힌 꼴이므로 탐색할 것이 없습니다.
    hints:
      - en: Apply one identity to each term. Both matrices are symmetric.
        ko: 항마다 공식을 하나씩 적용하세요. 두 행렬은 모두 대칭입니다.
  - ask: value
    id: days
    prompt:
      en: At least how many days of prices does the estimate need, with the mean unknown too?
      ko: 기댓값도 모를 때, 추정값이 존재하려면 적어도 며칠 치 주가가 필요한가요?
    answer: 51
    exact: true
    mistakes:
      - answer: 50
        reason: centring-forgotten
        feedback:
          en: Subtracting the average uses up one direction.
          ko: 평균을 빼면 방향 하나가 줄어듭니다.
    hints:
      - en: Two points span a line, and three a plane.
        ko: 두 점은 직선을, 세 점은 평면을 이룹니다.
