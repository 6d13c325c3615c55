title:
  en: A four-sided die
  ko: 사면체 주사위
topics: [categorical, lagrange]
prompt:
  en: A die with four faces, which may be loaded, was rolled eight times.
  ko: 한쪽으로 치우쳤을 수도 있는 사면체 주사위를 여덟 번 던졌습니다.
model: categorical
known: {K: 4}
data: [1, 4, 1, 2, 4, 2, 3, 4]
