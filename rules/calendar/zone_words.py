"""What people call time zones, where the tz database has no such name.

A name that stands under several zones is asked about. An abbreviation means the place that uses
it, summer time and all, since people write EST in July too.
"""

_CALLED = {
    "UTC": "GMT, Z, Zulu, Etc/UTC, Etc/GMT, Greenwich Mean, Universal, Coordinated Universal",
    "America/New_York": (
        "EST, EDT, ET, Eastern, US Eastern, East Coast, NYC, New York City, Atlanta, Baltimore, "
        "Boston, Buffalo, Charlotte, Cincinnati, Cleveland, Columbus, Georgia, Jacksonville, "
        "Miami, Orlando, Philadelphia, Pittsburgh, Raleigh, Tampa, Washington, Washington DC"
    ),
    "America/Chicago": (
        "CST, CDT, CT, Central, Austin, Birmingham, Dallas, Fort Worth, Houston, Kansas City, "
        "Memphis, Milwaukee, Minneapolis, Nashville, New Orleans, Oklahoma City, Omaha, "
        "San Antonio, St Louis, Saint Louis"
    ),
    "America/Denver": "MST, MDT, MT, Mountain, Albuquerque, El Paso, Salt Lake City",
    "America/Phoenix": "MST, Arizona, Tucson",
    "America/Los_Angeles": (
        "PST, PDT, PT, Pacific, West Coast, California, LA, Las Vegas, Oakland, Portland, "
        "Sacramento, San Diego, San Francisco, San Jose, Seattle, Washington"
    ),
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/Toronto": "Ottawa, Quebec, Quebec City",
    "America/Edmonton": "Calgary",
    "America/Regina": "Saskatoon",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Puerto_Rico": "AST, San Juan",
    "America/Mexico_City": "CST, Guadalajara, Puebla",
    "America/Costa_Rica": "San Jose",
    "America/Bogota": "Cali, Medellín",
    "America/Guayaquil": "Quito",
    "America/Sao_Paulo": "BRT, Belo Horizonte, Brasília, Curitiba, Porto Alegre, Rio de Janeiro",
    "America/Argentina/Buenos_Aires": "ART, San Juan",
    "Europe/London": (
        "BST, UK, British, Britain, United Kingdom, England, Scotland, Wales, Birmingham, Bristol, "
        "Cardiff, Edinburgh, Glasgow, Leeds, Liverpool, Manchester, Sheffield"
    ),
    "Europe/Dublin": "IST, Cork",
    "Europe/Lisbon": "WET, WEST, Western European, Porto",
    "Europe/Berlin": (
        "CET, CEST, MEZ, MESZ, Central European, Cologne, Köln, Düsseldorf, Frankfurt, Hamburg, "
        "Leipzig, Munich, München, Stuttgart"
    ),
    "Europe/Paris": "Bordeaux, Lille, Lyon, Marseille, Toulouse",
    "Europe/Madrid": "Barcelona, Bilbao, Seville, Valencia",
    "Europe/Rome": "Roma, Florence, Milan, Naples, Turin",
    "Europe/Amsterdam": "Rotterdam, The Hague, Utrecht",
    "Europe/Brussels": "Antwerp",
    "Europe/Zurich": "Basel, Bern, Geneva",
    "Europe/Vienna": "Wien",
    "Europe/Stockholm": "Gothenburg, Malmö",
    "Europe/Warsaw": "Gdańsk, Kraków, Wrocław",
    "Europe/Athens": "EET, EEST, Eastern European, Thessaloniki",
    "Europe/Kyiv": "Kharkiv, Lviv, Odesa",
    "Europe/Istanbul": "Ankara, Izmir",
    "Europe/Moscow": "MSK, St Petersburg, Saint Petersburg",
    "Africa/Cairo": "Alexandria",
    "Africa/Lagos": "WAT, Abuja",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST, Cape Town, Durban, Pretoria",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST, Jeddah, Mecca",
    "Asia/Qatar": "Doha",
    "Asia/Dubai": "GST, UAE, Abu Dhabi",
    "Asia/Tbilisi": "Georgia",
    "Asia/Karachi": "PKT, Islamabad, Lahore",
    "Asia/Kolkata": (
        "IST, Ahmedabad, Bangalore, Bengaluru, Bombay, Chennai, Delhi, Hyderabad, Mumbai, "
        "New Delhi, Pune"
    ),
    "Asia/Bangkok": "ICT",
    "Asia/Ho_Chi_Minh": "Hanoi, Ho Chi Minh City",
    "Asia/Jakarta": "WIB, Bandung, Surabaya",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT, Cebu, Quezon City",
    "Asia/Hong_Kong": "HKT",
    "Asia/Shanghai": "CST, Beijing, Chengdu, Guangzhou, Shenzhen, Tianjin, Wuhan",
    "Asia/Seoul": "KST, South Korea, Busan",
    "Asia/Tokyo": "JST, Fukuoka, Kyoto, Nagoya, Osaka, Sapporo, Yokohama",
    "Australia/Perth": "AWST",
    "Australia/Darwin": "ACST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Brisbane": "AEST, Gold Coast",
    "Australia/Sydney": "AEST, AEDT, AET, Australian Eastern",
    "Pacific/Auckland": "NZST, NZDT, NZT, NZ, Christchurch, Wellington",
}

OTHER_NAMES = {zone: names.split(", ") for zone, names in _CALLED.items()}

REGIONS = {
    "The Americas": "America/",
    "Europe": "Europe/",
    "Africa": "Africa/",
    "Asia": "Asia/",
    "Australia": "Australia/",
    "New Zealand and the Pacific": "Pacific/",
    "Atlantic islands": "Atlantic/",
    "Indian Ocean": "Indian/",
    "Antarctica": "Antarctica/",
}
"""Each with how its zones' names start."""
