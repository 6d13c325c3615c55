title:
  en: A perfect record
  ko: 한 번도 실패하지 않았다면
topics: [bernoulli, boundary]
prompt:
  en: A new rocket has flown five times, and every flight succeeded (1).
  ko: 새 로켓이 다섯 번 발사되어 모두 성공했습니다(1).
model: bernoulli
data: [1, 1, 1, 1, 1]
parts:
  - ask: score
    harmless: [sign-lost]
  - ask: mle
    harmless: [maximum-for-maximiser]
  - ask: likelihood
    id: doubt
    at: {mu: 0.9}
    prompt:
      en: >-
        Is the rocket proved safe? Find how likely this record is if one flight in ten fails,
        $\mu = 0.9$.
      ko: >-
        이 로켓은 안전하다고 증명된 걸까요? 열 번에 한 번 실패하는 경우($\mu = 0.9$) 이 기록의
        가능도를 구하세요.
    explanation:
      en: >-
        A rocket that fails one flight in ten would have this record more often than not, so five
        flights prove little.
      ko: >-
        열 번에 한 번 실패하는 로켓도 절반이 넘는 확률로 이런 기록을 냅니다. 다섯 번의
        성공만으로는 안전을 장담할 수 없습니다.
