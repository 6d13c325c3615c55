title:
  en: Two answers, equally good
  ko: 똑같이 좋은 두 답
topics: [capture-recapture, existence]
prompt:
  en: A survey tags 6 turtles in a lagoon, and later catches 8, of which 3 have a tag.
  ko: 석호에서 거북 6마리에 표지를 달고, 나중에 8마리를 잡았더니 3마리에 표지가 있었습니다.
model: capture-recapture
known: {marked: 6, caught: 8}
data: [3]
parts:
  - ask: formula
    id: ratio
    prompt:
      en: Simplify the ratio $L(N)/L(N - 1)$.
      ko: 비 $L(N)/L(N - 1)$을 간단히 하세요.
    answer: (N - 6) (N - 8)/(N (N - 11))
    variables: [N > 11 integer]
    hints:
      - en: >-
          Use $\binom{n}{k} / \binom{n - 1}{k} = n/(n - k)$ on each coefficient that contains $N$.
        ko: $N$이 들어 있는 이항계수마다 $\binom{n}{k} / \binom{n - 1}{k} = n/(n - k)$를 쓰세요.
  - ask: mle
    prompt:
      en: >-
        Where the ratio is exactly 1, two neighbours tie. Give one maximum likelihood estimate of
        $N$.
      ko: 비가 정확히 1이면 이웃한 두 값이 동률입니다. $N$의 최대가능도 추정값을 하나 답하세요.
