title:
  en: A sum of three waits
  ko: 세 번 기다린 시간의 합
topics: [gamma, score]
prompt:
  en: >-
    A repair has three stages, each an exponential wait at the same rate. Only the total hours
    were recorded, and such a sum has a gamma distribution of shape 3.
  ko: >-
    수리는 세 단계로 이루어지고, 각 단계의 시간은 발생률이 같은 지수분포를 따릅니다. 전체 시간만
    기록되어 있으며, 이런 합은 형상 모수가 3인 감마분포를 따릅니다.
model: gamma
known: {alpha: 3}
draw: {n: 4..6, beta: 0.3..0.7, decimals: 0}
