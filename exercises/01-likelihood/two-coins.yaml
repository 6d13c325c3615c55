title:
  en: Which coin was it?
  ko: 어느 동전이었을까
topics: [likelihood, bernoulli]
prompt:
  en: >-
    A drawer holds a fair coin and a trick coin that lands heads (1) four times in five. You take
    one without looking and toss it five times.
  ko: >-
    서랍에 공정한 동전과, 다섯 번에 네 번꼴로 앞면(1)이 나오는 마술 동전이 있습니다. 보지 않고
    하나를 꺼내 다섯 번 던졌습니다.
model: bernoulli
data: [1, 1, 0, 1, 1]
parts:
  - ask: likelihood
    id: fair
    at: {mu: 1/2}
    prompt:
      en: How likely is this exact sequence with the fair coin, $\mu = 1/2$?
      ko: 공정한 동전($\mu = 1/2$)에서 바로 이 순서로 나올 확률은 얼마인가요?
    harmless: [swapped-counts]
    mistakes:
      - answer: 5/32
        reason: any-order
        feedback:
          en: That counts every order with four heads. The question asks about this one order.
          ko: 앞면이 네 번인 모든 순서를 세었습니다. 문제는 이 한 가지 순서의 확률을 묻습니다.
  - ask: likelihood
    id: trick
    at: {mu: 4/5}
    prompt:
      en: And with the trick coin, $\mu = 4/5$?
      ko: 마술 동전($\mu = 4/5$)이라면 얼마인가요?
    mistakes:
      - answer: 256/625
        reason: any-order
        feedback:
          en: That leaves out the one tail, or counts all five places where it could fall.
          ko: 뒷면 한 번을 빠뜨렸거나, 뒷면이 나올 수 있는 다섯 자리를 모두 세었습니다.
  - ask: value
    id: ratio
    prompt:
      en: How many times more likely is the data with the trick coin than with the fair one?
      ko: 마술 동전의 가능도는 공정한 동전의 몇 배인가요?
    answer: trick/fair
    mistakes:
      - answer: fair/trick
        reason: reciprocal
        feedback:
          en: That compares the coins the other way round.
          ko: 두 동전을 반대로 비교했습니다.
      - answer: trick - fair
        reason: difference
        feedback:
          en: Likelihoods are compared by their ratio, not by their difference.
          ko: 가능도는 차가 아니라 비로 비교합니다.
    hints:
      - en: >-
          Each likelihood is small, as any one sequence is rare. Only their ratio carries the
          evidence.
        ko: >-
          특정한 순서 하나는 드물기 때문에 가능도는 둘 다 작습니다. 증거가 되는 것은 둘의
          비입니다.
