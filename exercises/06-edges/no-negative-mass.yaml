title:
  en: A peak outside the range
  ko: 범위 밖의 봉우리
topics: [normal, boundary]
prompt:
  en: >-
    A noisy sensor measures a trace of lead in water. Readings can be negative, but the true
    amount $\mu$ cannot.
  ko: >-
    잡음이 있는 센서로 물속의 미량 납을 잽니다. 측정값은 음수일 수 있지만 실제 양 $\mu$는 음수일
    수 없습니다.
model:
  density: exp(-(x - mu)^2/2)/sqrt(2 pi)
  support: x
  parameters: [mu >= 0]
data: [-1.2, 0.4, -0.7, 0.3]
parts:
  - ask: score
  - ask: mle
