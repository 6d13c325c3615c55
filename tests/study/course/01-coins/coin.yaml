title: {en: Four tosses, ko: 동전 네 번}
prompt:
  en: A coin is tossed four times. Heads is 1 and tails is 0.
  ko: 동전을 네 번 던졌습니다. 앞면은 1, 뒷면은 0입니다.
topics: [bernoulli]
model: bernoulli
data: [1, 0, 1, 1]
