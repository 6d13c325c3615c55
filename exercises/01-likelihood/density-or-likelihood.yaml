title:
  en: One formula, two readings
  ko: 하나의 식, 두 가지 읽기
topics: [likelihood, normal]
prompt:
  en: >-
    A kitchen scale shows the true weight $\mu$ plus a normal error of variance 1. A bag of flour
    reads $x = 500$. The formula $$f(x, \mu) = \frac{1}{\sqrt{2\pi}} \exp\left(-\frac{(x -
    \mu)^2}{2}\right)$$ can be drawn against either letter.
  ko: >-
    주방 저울은 실제 무게 $\mu$에 분산이 1인 정규 오차를 더해 보여 줍니다. 밀가루 한 봉지를 재니
    $x = 500$이었습니다. 다음 식은 어느 문자에 대해서든 그래프로 그릴 수 있습니다. $$f(x, \mu) =
    \frac{1}{\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2}\right)$$
parts:
  - ask: choice
    id: reading
    prompt:
      en: Which graph is the likelihood?
      ko: 가능도의 그래프는 어느 것인가요?
    options:
      - text:
          en: $f(x, 500)$ against $x$
          ko: $x$에 대한 $f(x, 500)$
        reason:
          en: >-
            With $\mu$ fixed and $x$ varying, this is a density: it says which readings to expect.
          ko: $\mu$를 고정하고 $x$를 움직이면 밀도입니다. 어떤 측정값이 나올지를 말해 줍니다.
      - text:
          en: $f(500, \mu)$ against $\mu$
          ko: $\mu$에 대한 $f(500, \mu)$
        correct: true
        reason:
          en: The data stays at what was seen, and the parameter varies.
          ko: 데이터는 관측한 값에 고정하고 모수를 움직입니다.
      - text:
          en: $f(\mu, \mu)$ against $\mu$
          ko: $\mu$에 대한 $f(\mu, \mu)$
        reason:
          en: This is flat, and the reading does not appear in it at all.
          ko: 이 그래프는 평평하고, 측정값이 전혀 들어 있지 않습니다.
    hints:
      - en: Once the bag is weighed, which letter is no longer free to vary?
        ko: 무게를 재고 나면 더는 움직일 수 없는 문자는 무엇일까요?
