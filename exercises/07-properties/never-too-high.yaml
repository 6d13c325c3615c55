title:
  en: An estimate that is never too high
  ko: 참값을 넘지 않는 추정값
topics: [bias, uniform]
prompt:
  en: >-
    Darts land uniformly along a board of unknown length $b$. On average, $N$ uniform points cut
    the board into $N + 1$ equal pieces.
  ko: >-
    길이 $b$를 모르는 판 위에 다트가 균등하게 꽂힙니다. 균등한 점 $N$개는 평균적으로 판을
    $N + 1$등분합니다.
model: uniform
known: {a: 0}
data: [14, 36, 9, 27]
parts:
  - ask: mle
    id: length
  - ask: formula
    id: expectation
    prompt:
      en: For any number $N$ of darts, what is the expectation of the estimator?
      ko: 일반적으로 다트가 $N$개일 때 이 추정량의 기댓값은 무엇인가요?
    answer: N b/(N + 1)
    variables: [b > 0, N > 0]
    hints:
      - en: The farthest dart falls one piece short of the end.
        ko: 가장 먼 다트는 끝에서 한 조각만큼 모자랍니다.
  - ask: value
    id: unbiased
    prompt:
      en: Stretch your estimate to make it unbiased.
      ko: 편향이 없어지도록 추정값을 보정하세요.
    answer: length (N + 1)/N
    hints:
      - en: Divide by the factor that multiplies $b$ in the expectation.
        ko: 방금 구한 식에서 $b$에 곱해진 수로 나누세요.
