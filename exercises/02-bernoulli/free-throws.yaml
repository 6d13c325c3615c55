title:
  en: Free throws, step by step
  ko: 자유투, 한 단계씩
topics: [bernoulli, log-likelihood, score]
prompt:
  en: >-
    A player practises free throws, and 1 marks a basket. Go through the recipe one stage at a
    time.
  ko: 한 선수가 자유투를 연습합니다. 들어간 공은 1입니다. 풀이를 한 단계씩 밟아 보세요.
model: bernoulli
draw: {n: 8..14, mu: 0.3..0.8}
guided: true
