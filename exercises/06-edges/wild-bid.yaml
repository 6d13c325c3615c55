title:
  en: A corner at the top
  ko: 꼭대기가 꺾여 있을 때
topics: [laplace]
prompt:
  en: >-
    Five people guess the price of a bicycle, in hundreds, and one guess is wild. A Laplace model,
    with its heavy tails, penalises distance and not squared distance.
  ko: >-
    다섯 사람이 자전거 가격(십만 원 단위)을 추측했는데 하나는 터무니없습니다. 꼬리가 두꺼운
    라플라스 모형은 거리의 제곱이 아니라 거리에 벌점을 줍니다.
model: laplace
data: [4, 7, 5, 31, 3]
