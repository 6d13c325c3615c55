title:
  en: Write it out yourself
  ko: 직접 써 보는 유도
topics: [bernoulli, score]
prompt:
  en: >-
    You note whether your bus comes on time (1) each morning. Write out the whole derivation
    yourself.
  ko: 아침마다 버스가 제시간에 오는지(1) 기록했습니다. 안내 없이 유도 전체를 써 보세요.
model: bernoulli
draw: {n: 7..12, mu: 0.3..0.8}
parts:
  - ask: work
    points: 3
