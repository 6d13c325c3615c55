title:
  en: Both ends unknown
  ko: 양 끝을 모두 모를 때
topics: [uniform, boundary]
prompt:
  en: >-
    A parcel van is equally likely to come at any time in a fixed window. These are its arrivals,
    in minutes after noon.
  ko: >-
    택배차는 정해진 시간대 안의 어느 때든 같은 확률로 옵니다. 다음은 정오를 기준으로 한 도착
    시각(분)입니다.
model: uniform
draw: {n: 5..7, a: 10..25, b: 50..80, decimals: 0}
