title:
  en: A gauge that never moves
  ko: 꿈쩍 않는 계기
topics: [normal, existence]
prompt:
  en: >-
    A coarse pressure gauge gives the same reading four times. Think about what happens to the
    likelihood as the bell narrows around it.
  ko: >-
    눈금이 거친 압력계가 네 번 모두 같은 값을 가리켰습니다. 그 값을 중심으로 종 모양이 좁아질 때
    가능도가 어떻게 되는지 생각해 보세요.
model: normal
data: [7, 7, 7, 7]
parts:
  - ask: mle
    of: sigma2
