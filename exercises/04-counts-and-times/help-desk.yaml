title:
  en: Calls to a help desk
  ko: 상담 전화
topics: [poisson, log-likelihood, score]
prompt:
  en: >-
    A help desk counts its calls in each of several hours. Watch what becomes of the factorials.
  ko: >-
    상담 창구에서 한 시간마다 걸려 온 전화를 셉니다. 계승(팩토리얼)이 풀이에서 어떻게 되는지
    지켜보세요.
model: poisson
draw: {n: 4..6, lambda: 1.5..4}
guided: true
