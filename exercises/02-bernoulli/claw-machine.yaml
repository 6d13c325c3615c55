title:
  en: Tries until a win
  ko: 성공할 때까지
topics: [geometric, score]
prompt:
  en: >-
    Each visitor plays a claw machine until they win a toy. The data is the number of tries that
    each needed, the winning one included.
  ko: >-
    손님마다 인형을 뽑을 때까지 인형 뽑기를 합니다. 데이터는 각자가 시도한 횟수이며, 성공한 시도도
    포함합니다.
model: geometric
draw: {n: 4..7, mu: 0.2..0.45}
parts:
  - ask: likelihood
  - ask: mle
