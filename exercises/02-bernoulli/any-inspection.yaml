title:
  en: One formula for every sample
  ko: 모든 표본에 통하는 식
topics: [bernoulli, score]
prompt:
  en: >-
    Every morning an inspector tests some bulbs and writes 1 for each dud. Rather than derive the
    estimate daily, she wants a formula. This is today's record.
  ko: >-
    검사원은 아침마다 전구를 시험하고 불량이면 1이라고 적습니다. 날마다 유도하는 대신 공식을
    만들려고 합니다. 다음은 오늘의 기록입니다.
model: bernoulli
draw: {n: 10..16, mu: 0.15..0.4}
parts:
  - ask: estimator
  - ask: mle
    prompt:
      en: Apply your formula to today's record.
      ko: 그 식을 오늘의 기록에 적용하세요.
