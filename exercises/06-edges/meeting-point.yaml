title:
  en: A flat top
  ko: 평평한 꼭대기
topics: [laplace, existence]
prompt:
  en: >-
    Four phones report a walker's position along a road, in metres, with Laplace errors. See how
    the sum of the distances changes between the middle two reports.
  ko: >-
    휴대전화 네 대가 길 위 보행자의 위치(미터)를 알려 주며, 오차는 라플라스분포를 따릅니다. 가운데
    두 값 사이에서 거리의 합이 어떻게 변하는지 살펴보세요.
model: laplace
known: {b: 5}
data: [12, 51, 18, 24]
parts:
  - ask: mle
    prompt:
      en: Estimate $\mu$. If several values are equally good, give any one of them.
      ko: $\mu$를 추정하세요. 똑같이 좋은 값이 여러 개이면 그중 하나만 답하세요.
