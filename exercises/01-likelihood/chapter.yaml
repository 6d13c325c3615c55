title:
  en: What a likelihood is
  ko: 가능도란 무엇인가
lesson:
  en: |
    A model gives the probability, or density, $p(x \mid \theta)$ of data $x$ when a parameter
    $\theta$ is given. In practice we have the data and lack the parameter, so we read the same
    formula the other way: hold $x$ at what was seen, and let $\theta$ vary. That function is the
    **likelihood**.

    $$L(\theta) = p(x \mid \theta)$$

    Independent observations multiply. A logarithm turns the product into a sum, which is easier
    to differentiate and does not underflow, and it leaves the highest point where it was.

    $$\ell(\theta) = \log L(\theta) = \sum_{i=1}^{N} \log p(x_i \mid \theta)$$

    The **maximum likelihood estimate** (MLE) $\hat{\theta}$ is the value under which the data was
    most likely. Most problems yield to one recipe:

    - write the likelihood, and take its logarithm;
    - differentiate, set the derivative to 0, and solve;
    - check that the solution is the highest point, with the edges of the range in mind.
  ko: |
    모형은 모수 $\theta$가 주어졌을 때 데이터 $x$가 나올 확률(또는 밀도) $p(x \mid \theta)$를 알려
    줍니다. 그런데 실제로 우리가 가진 것은 데이터이고 모르는 것은 모수입니다. 그래서 같은 식을
    거꾸로 읽습니다. $x$는 관측한 값에 고정하고 $\theta$를 움직이는 것입니다. 이 함수를
    **가능도**라고 합니다(우도라고도 부릅니다).

    $$L(\theta) = p(x \mid \theta)$$

    서로 독립인 관측값의 가능도는 곱이 됩니다. 로그를 취하면 곱이 합으로 바뀌어 미분하기 쉽고 값이
    너무 작아지는 일도 없으며, 가장 높은 점의 위치는 그대로입니다.

    $$\ell(\theta) = \log L(\theta) = \sum_{i=1}^{N} \log p(x_i \mid \theta)$$

    **최대가능도 추정값**(MLE) $\hat{\theta}$은 관측한 데이터가 나올 가능성을 가장 크게 만드는
    값입니다. 대부분의 문제는 다음 순서로 풀립니다.

    - 가능도를 쓰고 로그를 취합니다.
    - 미분해서 0으로 놓고 풉니다.
    - 범위의 끝도 살펴서, 그 해가 가장 높은 점인지 확인합니다.
order:
  - two-coins
  - density-or-likelihood
  - likelihood-area
  - three-candidates
  - maximise-directly
  - why-logarithm
  - average-mean-expectation
  - what-the-estimate-claims
