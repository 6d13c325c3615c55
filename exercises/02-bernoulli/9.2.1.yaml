title:
  en: A bent coin
  ko: 구부러진 동전
topics: [bernoulli, score]
prompt:
  en: A bent coin was tossed four times. Heads is 1 and tails is 0.
  ko: 구부러진 동전을 네 번 던졌습니다. 앞면은 1, 뒷면은 0입니다.
model: bernoulli
data: [1, 0, 1, 1]
