FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --create-home ledgerdemain \
    && install -d -m 700 -o ledgerdemain /var/lib/ledgerdemain

USER ledgerdemain
WORKDIR /var/lib/ledgerdemain
ENV LEDGERDEMAIN_DATABASE=/var/lib/ledgerdemain/ledgerdemain.db
VOLUME /var/lib/ledgerdemain
ENTRYPOINT ["ledgerdemain"]
