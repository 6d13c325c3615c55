title:
  en: Two inputs that say the same thing
  ko: 같은 정보를 담은 두 변수
topics: [regression, existence]
prompt:
  en: >-
    A warehouse predicts packing minutes from the number of pairs in an order, and also from the
    number of shoes.
  ko: 창고에서 주문받은 신발의 켤레 수와 낱개 수를 둘 다 써서 포장 시간(분)을 예측합니다.
model: linear-regression
data: [[1, 2, 4], [2, 4, 5], [3, 6, 9], [4, 8, 10]]
parts:
  - ask: mle
    of: beta
    prompt:
      en: Many vectors $\beta$ fit equally well. Give any one that maximises the likelihood.
      ko: 똑같이 잘 맞는 $\beta$가 많습니다. 가능도를 최대로 하는 것을 아무것이나 하나 답하세요.
    hints:
      - en: Try leaving one input out, with coefficient 0.
        ko: 독립변수 하나의 계수를 0으로 두고 풀어 보세요.
