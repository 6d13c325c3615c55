title:
  en: Does it matter why you stopped?
  ko: 멈춘 이유가 중요할까
topics: [likelihood, binomial]
prompt:
  en: >-
    Two anglers each made 12 casts and caught 3 fish. The first had decided on 12 casts. The
    second had decided to go home after the third fish. The model here is the second angler's: $x$
    is the number of casts.
  ko: >-
    두 낚시꾼이 각각 12번 던져 3마리를 잡았습니다. 첫 번째 사람은 처음부터 12번만 던지기로 했고,
    두 번째 사람은 세 마리째를 잡으면 돌아가기로 했습니다. 아래는 두 번째 사람의 모형이며 $x$는
    던진 횟수입니다.
model:
  density: (x - 1) (x - 2)/2 * mu^3 (1 - mu)^(x - 3)
  support: x = 3, 4, 5, ...
  parameters: [0 < mu < 1]
data: [12]
parts:
  - ask: mle
  - ask: choice
    id: first
    prompt:
      en: How does the first angler's estimate compare?
      ko: 첫 번째 사람의 추정값은 이와 비교해 어떤가요?
    options:
      - text:
          en: It is larger.
          ko: 더 크다.
        reason:
          en: >-
            Write down the binomial likelihood, and compare the factors that contain the parameter.
          ko: 이항분포의 가능도를 쓰고, 모수가 들어 있는 인수를 비교해 보세요.
      - text:
          en: It is smaller.
          ko: 더 작다.
        reason:
          en: >-
            The second angler ended on a catch, but both likelihoods count the same catches and
            misses.
          ko: 두 번째 사람은 성공으로 끝냈지만, 두 가능도가 세는 성공과 실패의 횟수는 같습니다.
      - text:
          en: It is the same.
          ko: 같다.
        correct: true
        reason:
          en: The two likelihoods differ only by a constant factor.
          ko: 두 가능도는 상수배만큼만 다릅니다.
